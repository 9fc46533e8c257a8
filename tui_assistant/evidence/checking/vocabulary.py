"""Words that mean the same, words that exclude each other, and words that carry no fact.

The tables are laid out as in `grammar`. Concepts named `group=value` exclude the group's others.
"""

from functools import cache

from tui_assistant.evidence.checking.grammar import entries
from tui_assistant.text.words import stem

_OPPOSITES = """
trend=up: rise rose risen increase grow grew grown growth climb jump surge soar higher raise expand
    improve improvement | øke økte økt økning økningen steg stige steget vekst vokste høyere oppgang
    | öka ökade ökat ökning steg stiga stigit tillväxt växte högre höjdes höjs höja | tăng
    tăng_trưởng
trend=down: fall fell fallen decrease decline drop shrink shrank shrunk reduce reduction lower sank
    dip slip plunge worsen cut | falt falle sank synke sunket nedgang redusert reduksjon lavere |
    minska minskade minskat minskning sjönk sjunka föll lägre nedgång sänktes sänks sänka | giảm
trend=flat: unchanged flat stable | uendret | oförändrad oförändrat | không_đổi
result=profit: profit income earnings gain surplus | overskudd resultat fortjeneste gevinst | vinst
    resultat överskott | lợi_nhuận lãi
result=loss: loss deficit | underskudd tap | förlust underskott | lỗ
basis=net: net | netto | netto | ròng
basis=gross: gross | brutto | brutto | gộp
shares=basic: basic
shares=diluted: diluted | utvannet | utspädd
side=assets: asset | eiendeler | tillgångar | tài_sản
side=liabilities: liability | forpliktelser | skulder
order=before: before prior_to ahead in_advance | før | före innan | trước
order=after: after afterwards thereafter | etter | efter | sau
limit=most: maximum max most highest largest biggest greatest | maksimum maksimal høyeste største |
    högsta största maximal | cao_nhất lớn_nhất tối_đa
limit=least: minimum least lowest smallest fewest | minimum laveste minste | lägsta minsta |
    thấp_nhất nhỏ_nhất tối_thiểu
size=more: more larger bigger greater above exceed | mer flere større | mer fler större
size=less: less fewer smaller below | mindre færre | mindre färre
level=high: high strong | høy sterk | hög stark | cao
level=low: low weak | lav svak | låg svag | thấp
length=long: long longer | lang langsiktig | lång långfristig | dài
length=short: short shorter | kort kortsiktig | kort kortfristig | ngắn
verdict=yes: approve approval accept adopt passed ratify | godkjent godkjente vedtatt | godkänd
    godkände antogs | phê_duyệt chấp_thuận
verdict=no: reject defeat deny denied refuse | avvist avslått | avslogs avvisade | từ_chối
outcome=won: win won victory | vant seier | vann seger | thắng
outcome=lost: lose lost | tapte | förlorade | thua
trade=buy: buy bought purchase acquire acquisition | kjøpe kjøpte kjøp | köpa köpte köp förvärv |
    mua
trade=sell: sell sold divest divestiture | selge solgte solgt | sälja sålde | bán
flow=pay: pay paid payment payable due | betale betalt betaling betales forfaller | betala betalt
    betalning betalas förfaller | thanh_toán trả
flow=receive: receive receipt | motta mottok mottatt | motta mottog | nhận
loan=lend: lend lent
loan=borrow: borrow
border=import: import | import | import | nhập_khẩu
border=export: export | eksport | export | xuất_khẩu
phase=start: start begin began begun commence launch take_effect takes_effect took_effect effective
    | starte begynne begynte | börja starta | bắt_đầu
phase=end: end expire expiry terminate termination cancel cease finish stop halt | slutte utløper
    opphører oppsigelse | sluta upphör uppsägning | kết_thúc chấm_dứt
state=open: open | åpne åpnet | öppna öppnade | mở
state=closed: close shut | stengt stenge | stängd stänga | đóng
cover=in: include inclusive cover contain comprise consist | inkludere inkludert inklusive omfatter
    dekker dekkes | inkludera inklusive ingår omfattar täcker innehåller | bao_gồm gồm
cover=out: exclude exclusion omit | ekskludert | undantas | loại_trừ
medium=written: written writing | skriftlig | skriftlig | văn_bản
medium=oral: oral orally verbal | muntlig | muntlig | miệng
rate=fixed: fixed | fast | fast | cố_định
rate=variable: variable floating | flytende | rörlig | thả_nổi
place=inside: internal inside indoor domestic | intern innendørs | intern inomhus
place=outside: external outside outdoor foreign abroad international | ekstern utendørs | extern
    utomhus
access=public: public | offentlig | offentlig | công_khai
access=private: private | privat | privat
tone=positive: positive favourable favorable better best | positiv bedre | positiv bättre
tone=negative: negative unfavourable unfavorable adverse worse worst | negativ verre | negativ sämre
hand=left: left | venstre | vänster
hand=right: right | høyre | höger
compass=north: north northern | nord | norr | bắc
compass=south: south southern | sør | söder
compass=east: east eastern | øst | öster
compass=west: west western | vest | väster
every=hour: hourly per_hour an_hour | per_time | per_timme | mỗi_giờ
every=day: daily per_day a_day each_day every_day | daglig per_dag | daglig per_dag | mỗi_ngày
every=week: weekly per_week a_week each_week every_week | ukentlig per_uke | per_vecka | mỗi_tuần
every=month: monthly per_month a_month each_month every_month | månedlig per_måned i_måneden |
    månatlig per_månad i_månaden | mỗi_tháng hàng_tháng hằng_tháng
every=quarter: quarterly per_quarter each_quarter every_quarter | kvartalsvis | kvartalsvis |
    mỗi_quý
every=year: annual annually yearly per_year a_year each_year every_year per_annum | årlig per_år
    i_året hvert_år | årlig årligen per_år om_året varje_år | mỗi_năm hàng_năm hằng_năm
quarter=1: q1 first_quarter | q1 første_kvartal | q1 första_kvartalet | quý_i
quarter=2: q2 second_quarter | q2 andre_kvartal | q2 andra_kvartalet | quý_ii
quarter=3: q3 third_quarter | q3 tredje_kvartal | q3 tredje_kvartalet | quý_iii
quarter=4: q4 fourth_quarter | q4 fjerde_kvartal | q4 fjärde_kvartalet | quý_iv
rank=1: first 1st | første | första | đầu_tiên
rank=2: second 2nd
rank=3: third 3rd | tredje | tredje
rank=4: fourth 4th | fjerde | fjärde
rank=5: fifth 5th | femte | femte
rank=last: last final | siste | sista | cuối_cùng
times=half: half halve | halvparten halvert | hälften halverades | nửa
every=once: once one_time one_off
times=2: twice double | doblet | fördubblades | gấp_đôi
times=3: triple | tredoblet | tredubblades
share=all: all always entire | alle alltid | alla alltid | tất_cả
share=only: only solely
share=some: some sometimes partly partially few | noen delvis | vissa delvis | một_số
"""

_PARTIES = """
supplier: supplier vendor | leverandør | leverantör | nhà_cung_cấp
provider: provider
customer: customer client | kunde | kund | khách_hàng
buyer: buyer purchaser | kjøperen | köparen | bên_mua người_mua
seller: seller | selgeren | säljaren | bên_bán người_bán
landlord: landlord lessor | utleier utleieren | hyresvärd | bên_cho_thuê
tenant: tenant lessee | leietaker leietakeren | hyresgäst | bên_thuê
employer: employer | arbeidsgiver | arbetsgivare | người_sử_dụng_lao_động
employee: employee staff worker workforce headcount personnel people employ employed | ansatte
    arbeidstaker medarbeidere | anställda arbetstagare medarbetare | nhân_viên người_lao_động
recipient: recipient receiving_party | mottaker | mottagare | bên_nhận
discloser: discloser disclosing_party
lender: lender creditor | långiver | långivare
borrower: borrower debtor | låntaker | låntagare
licensor: licensor
licensee: licensee
party a: party_a | part_a | part_a | bên_a
party b: party_b | part_b | part_b | bên_b
"""

_SYNONYMS = """
revenue: revenue sales turnover | omsetning inntekter driftsinntekter salgsinntekter omsatte |
    omsättning intäkter nettoomsättning omsatte | doanh_thu
cost: cost expense expenditure spending spend spent fee charge price | kostnad utgift pris gebyr
    avgift koster | kostnad utgift pris avgift kostar | chi_phí phí giá
eps: eps earnings_per_share earnings_per_common_share net_income_per_share | resultat_per_aksje |
    resultat_per_aktie
limited: limit cap capped restrict not_exceed not_to_exceed | begrenset | begränsad | giới_hạn
repurchase: repurchase buyback buy_back bought_back
respond: respond response
late: late overdue
debt: debt borrowings loan | gjeld lån | skuld lån | nợ
tax: tax taxation | skatt | skatt | thuế
dividend: dividend | utbytte | utdelning | cổ_tức
equity: equity | egenkapital | eget_kapital | vốn_chủ_sở_hữu
cash: cash | kontanter | likvida_medel | tiền_mặt
inventory: inventory | varelager | varulager | hàng_tồn_kho
shareholder: shareholder stockholder | aksjonær | aktieägare | cổ_đông
chief executive: ceo chief_executive chief_executive_officer | administrerende_direktør | vd
research: r&d research_and_development
agreement: agreement contract | avtale kontrakt | avtal kontrakt | hợp_đồng
notice: notice notify notification inform tell told | varsel varsle | meddela | thông_báo
consent: consent permission authorisation authorization | samtykke | samtycke | đồng_ý
disclose: disclose disclosure reveal divulge share | røpe | röja | tiết_lộ
confidential: confidential confidence secret confidentiality | konfidensiell | konfidentiell |
    bảo_mật
liable: liable responsible responsibility | ansvarlig ansvar | ansvarig ansvar | trách_nhiệm
warranty: warranty guarantee | garanti | garanti | bảo_hành
penalty: penalty fined | bot dagbot | vite | phạt
renew: renew renewal extend extension prolong | fornye forlenge | förnya förlänga | gia_hạn
keep: keep kept maintain retain store preserve | oppbevare lagre | förvara spara lagra | lưu
destroy: destroy destruction delete erase | slette destruere | radera förstöra | hủy
deliver: deliver delivery ship shipment | levere levering | leverera leverans | giao
repair: repair fix mend | reparere utbedre | reparera | sửa
replace: replace replacement change swap | bytte skifte | byta | thay
check: check inspect inspection examine review audit | kontrollere sjekke | kontrollera | kiểm_tra
produce: produce production manufacture output | produsere produksjon | producera tillverka |
    sản_xuất
build: build built construct construction erect | bygge bygget oppført | bygga byggdes | xây
establish: establish founded incorporate | grunnlagt stiftet etablert | grundades bildades |
    thành_lập
headquarters: headquarters head_office headquartered | hovedkontor | huvudkontor | trụ_sở
plant: plant factory | fabrikk | fabrik | nhà_máy
appoint: appoint elect choose chose chosen select | utnevnt valgt | utsedd vald | bổ_nhiệm
request: request ask demand | be anmode | begära | yêu_cầu
help: help assist assistance aid support | hjelpe | hjälpa | giúp
harm: harm damage injury injure hurt | skade | skada | thiệt_hại
fault: fault defect flaw error | feil mangel | fel brist | lỗi
breach: breach violate violation | brudd mislighold | avtalsbrott | vi_phạm
die: die died death dead kill | døde | dog | chết
quick: quick fast rapid prompt immediate | rask straks | snabb omedelbart | ngay
large: large big huge | stor | stor | lớn
small: small little minor | liten | liten | nhỏ
cause: cause lead led | forårsake føre | orsaka leda | gây
prevent: prevent block | hindre unngå | förhindra undvika | ngăn
try: try attempt effort | forsøke prøve | försöka
propose: propose proposal | foreslå foreslo foreslått forslag | föreslå föreslog förslag | đề_xuất
discuss: discuss talk speak spoke spoken | drøfte | diskutera
believe: believe think thought consider | mener tror | anser tror
area: area region zone | område | område | khu_vực
country: country nation | land | land | quốc_gia
important: important significant key major crucial essential | viktig | viktig | quan_trọng
aim: aim goal purpose objective target | mål formål | mål syfte | mục_tiêu mục_đích
risk: risk danger hazard threat | risiko fare | risk fara | rủi_ro
person: person individual | person | person
child: child children | barn | barn
woman: woman women | kvinne | kvinna
man: man men
write: write wrote | skrev skrevet skrive | skrev skrivit skriva
send: send sent submit | sende sendt | skicka | gửi
meet: meet met
leave: leave depart | forlate forlot | lämna
discover: discover find identify detect | oppdage finne fant funnet | upptäcka hitta fann
use: use utilise utilize | bruke benytte | använda | dùng sử_dụng
hit: hit strike struck
bear: bear bore borne
bind: bind bound
break: break broke broken
draw: draw drew drawn
fight: fight fought
fly: fly flew flown
teach: teach taught
throw: throw threw thrown
withdraw: withdraw withdrew withdrawn
carry: carry transport | frakte | transportera | vận_chuyển
"""

# A claim may add or leave out any of these without saying anything new.
_LIGHT = """
light: according account actually addition additionally already also altogether amount amounted
    announce another answer appear applicable apply approximately around article available based
    become became book bring brought business call called came certain clause come company
    consequently consolidated context corporation currently date deal describe detail document
    driven due_to earn earned earns equal estimate even eventually example excerpt explain fact
    feature figure file finally firm fiscal follow found furthermore gave generally generate get
    give given go goes going got group happen held hence hold holding however inc incur indeed
    indicate information instance involve item itself just known largely level like likewise line
    llc locate lasts ltd made main mainly make mean meanwhile mention moreover name namely note now
    number occur off offer often out over overall page part particular party passage pdf per period
    place plc point post present primarily provide put ran rather reach really record refer regard
    register relate remain report represent respective respectively result roughly run said same saw
    say section see seem set show shown similarly simply since situated source specific specifically
    specify stand state statement stay still stood subject such suggest sum summary table take taken
    term text thanks therefore thereof thing thus time together took total totalled toward txt
    typically under up down upon usually valid value various very via way well went whole work
    worldwide worth year yes yet co corp as ab asa within throughout either every each whom
    because_of again alternatively aspect concern continue ensure factor highlight recognise
    recognize kind lastly method notably okay outline please previously process recently simple
    subsequently sure question re later earlier subsequent time conclude infer type ultimately
    unfortunately whereby across among along achieve | altså tar varer angir anslått beløp beløper
    cirka dessuten dokument dokumentet gjelder løper gjør gikk gir gis hele ifølge ja kilde kom
    konsern ligger lå nevner nådde oppgir opplyser per pr rapport samlet selskap sier side står sum
    svar tall til_sammen totalt utgjorde utgjør verdi videre viser år året fikk as asa | alltså tar
    tas varar anger belopp bolag bolaget dessutom dokument dokumentet enligt företag företaget
    gäller gör gick ger ges hela ja kom koncern källa ligger låg nämner nådde per rapport sammanlagt
    sida står summa svar säger totalt uppgick uppgår uppger utgör visar värde år året fick ab kommer
    | công_ty theo tài_liệu tổng tổng_cộng đạt mức khoản số năm nêu cho_biết báo_cáo trang việc sự
    này vâng mỗi hưởng kéo_dài quy_định
"""

# These stand for whatever was asked. Any other light word can be a claim's whole subject.
_PLACEHOLDERS = """
stands in: according amount answer based company document figure group number passage per report
    source sum total value year fiscal | beløp dokument ifølge selskap svar sum tall totalt | belopp
    bolaget dokumentet enligt svar summa totalt | công_ty số theo tài_liệu tổng năm
"""

# A figure for "deferred revenue" is no figure for "revenue".
_NARROWING = """
narrows: accrued accumulated adjusted average comparable cost current deferred diluted domestic
    foreign gross interest margin noncontrolling operating organic other prepaid proposed restricted
    retained tax underlying unearned | andre annen gjennomsnittlig justert utsatt | övriga
    genomsnittlig justerad uppskjuten | khác bình_quân
"""

# A row may be named without these.
_UNDERSTOOD = """
understood: activities attributable common cost equivalents less net outstanding provision trade
    weighted | netto kostnad | netto kostnad | chi_phí
"""

# A section with one of these in its heading gives that measure, whatever its rows are called.
_MEASURES = """
measure: amortization change decrease depreciation eps impairment increase interest provision |
    avskrivninger endring | avskrivningar förändring | thay_đổi
"""

# Statements print these in parentheses, and prose gives them without a sign.
_OUTFLOWS = """
outflow: acquisition addition amortization charge contribution cost depreciation dividend
    impairment investment less payment purchase repayment repurchase tax used | avskrivninger
    kostnad kjøp skatt utbytte | avskrivningar kostnad köp skatt utdelning | chi_phí
"""


class Vocabulary:
    def __init__(self, language: str) -> None:
        self._language = language
        listed = [*entries(_SYNONYMS + _PARTIES[1:] + _OPPOSITES[1:], language)]
        light = [spelling for spelling, _ in entries(_LIGHT, language)]
        self.phrases = {words for words in [*dict(listed), *light] if " " in words}
        # "Currently" says nothing, but "current" does.
        self._by_spelling = dict(listed) | {
            word: word if word.endswith("ly") else self._stem(word) for word in light
        }
        # Cut to its stem, "discloser" would be "disclose".
        nouns = {word: concept for word, concept in entries(_PARTIES, language) if language == "en"}
        self._by_spelling |= {f"{word}s": concept for word, concept in nouns.items()}
        self._by_stem = {self._stem(word): concept for word, concept in listed if word not in nouns}
        self.concepts = {concept for _, concept in listed}
        self.parties = {concept for _, concept in entries(_PARTIES, language)} - {"employee"}
        self._light_words, self._light = set(light), {self.key(word) for word in light}
        self.placeholders, self.narrowing, self.understood, self.measures, self.outflows = (
            {self.key(word) for word, _ in entries(table, language)}
            for table in (_PLACEHOLDERS, _NARROWING, _UNDERSTOOD, _MEASURES, _OUTFLOWS)
        )

    def key(self, word: str) -> str:
        """The same for all the forms and synonyms of a word in lower case."""
        if word in self._by_spelling:
            return self._by_spelling[word]
        stemmed = self._stem(word)
        # Without its accents, one Vietnamese syllable is many words.
        return stemmed if self._language == "vi" else self._by_stem.get(stemmed, stemmed)

    def is_light(self, word: str) -> bool:
        """In any inflection; but "corporate" is no form of "corporation"."""
        inflected = self._language != "en" or word.endswith(("s", "ed", "ing"))
        return word in self._light_words or (inflected and self.key(word) in self._light)

    def _stem(self, word: str) -> str:
        return stem(word, self._language)


@cache
def vocabulary(language: str) -> Vocabulary:
    return Vocabulary(language)
